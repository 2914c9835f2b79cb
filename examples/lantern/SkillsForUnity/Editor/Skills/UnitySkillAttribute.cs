using System;

namespace Lantern
{
    public enum SkillCategory { Uncategorized = 0, Lamp, UIToolkit, Decal }

    [Flags]
    public enum SkillOperation { Query = 1, Create = 2, Modify = 4, Delete = 8 }

    public enum SkillMode { FullAuto, SemiAuto }

    /// <summary>Marks a method as a skill: [UnitySkill("name", "description")].</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public class UnitySkillAttribute : Attribute
    {
        public UnitySkillAttribute(string name, string description = null) { }

        public SkillCategory Category { get; set; }
        public SkillOperation Operation { get; set; }
        public SkillMode Mode { get; set; }
        public string[] Tags { get; set; }
        public string[] Outputs { get; set; }
        public string[] RequiresPackages { get; set; }
    }
}
