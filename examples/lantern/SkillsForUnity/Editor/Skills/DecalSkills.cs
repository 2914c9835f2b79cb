namespace Lantern
{
    public static class DecalSkills
    {
#if !URP
        [UnitySkill("decal_paint", "Paint a pool of light.",
            Category = SkillCategory.Decal, Operation = SkillOperation.Create,
            Tags = new[] { "decal" }, Outputs = new[] { "size" })]
        public static object Paint(float size = 2f) => NoURP();

        [UnitySkill("decal_list", "List the painted pools.",
            Category = SkillCategory.Decal, Operation = SkillOperation.Query,
            Tags = new[] { "decal" }, Outputs = new[] { "names" })]
        public static object List() => NoURP();

        private static object NoURP() => new { error = "URP is not installed." };
#else
        [UnitySkill("decal_paint", "Paint a pool of light.",
            Category = SkillCategory.Decal, Operation = SkillOperation.Create,
            Tags = new[] { "decal" }, Outputs = new[] { "size" },
            RequiresPackages = new[] { "com.unity.render-pipelines.universal" })]
        public static object Paint(float size = 2f)
        {
            Decals.Add(size);
            return new { success = true, size };
        }

        [UnitySkill("decal_list", "List the painted pools.",
            Category = SkillCategory.Decal, Operation = SkillOperation.Query,
            Tags = new[] { "decal" }, Outputs = new[] { "names" })]
        public static object List() => new { names = Decals.Names() };
#endif
    }
}
