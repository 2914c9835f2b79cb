using System.Linq;

namespace Lantern
{
    public static partial class LampSkills
    {
        [UnitySkill(Prefix + "create", "Create a lamp.",
            Category = SkillCategory.Lamp, Operation = SkillOperation.Create,
            Tags = new[] { "lamp" }, Outputs = new[] { "name" })]
        public static object Create(string name = "Lamp", string color = "white", float range = DefaultRange)
        {
            if (range <= 0) return new { error = "range must be positive" };
            var lamp = Lamps.Add(name, color, range);
            return new { success = true, name = lamp.name, instanceId = lamp.GetInstanceID() };
        }

        [UnitySkill(Prefix + "create_batch", "Create several lamps. items: JSON array of {name, color}",
            Category = SkillCategory.Lamp, Operation = SkillOperation.Create,
            Tags = new[] { "lamp", "batch" }, Outputs = new[] { "results" })]
        public static object CreateBatch(string items) =>
            BatchExecutor.Execute<LampItem>(items, item => Create(item.name, item.color));

        [UnitySkill(Prefix + "find", "List the lamps of the open scene.",
            Category = SkillCategory.Lamp, Operation = SkillOperation.Query, Mode = SkillMode.SemiAuto,
            Tags = new[] { "lamp" }, Outputs = new[] { "count", "lamps" })]
        public static object Find(int limit = 50)
        {
            var lamps = Lamps.All(
#if UNITY_6000_0_OR_NEWER
                sorted: false
#else
                sorted: true
#endif
            ).Take(limit).Select(lamp => new { lamp.name, lamp.range }).ToArray();
            return new { count = lamps.Length, lamps };
        }

        [UnitySkill(Prefix + "delete", "Delete a lamp.",
            Category = SkillCategory.Lamp, Operation = SkillOperation.Delete,
            Tags = new[] { "lamp" }, Outputs = new[] { "deleted" })]
        public static object Delete(string name = null, int instanceId = 0) =>
            new { deleted = Lamps.Remove(name, instanceId) };
    }
}
