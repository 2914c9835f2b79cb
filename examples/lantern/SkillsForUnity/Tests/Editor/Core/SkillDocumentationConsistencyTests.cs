using System;
using System.Collections.Generic;

namespace Lantern.Tests.Core
{
    public class SkillDocumentationConsistencyTests
    {
        private static readonly HashSet<string> AdvisoryModules = new HashSet<string>
        {
            // Guides, such as "how many lamps are too many".
            "lighting-design",
        };

        private static readonly HashSet<string> RootDocNonSkillTokens = new HashSet<string> { "fix_and_retry" };

        private static readonly HashSet<string> KnownBrokenDocLinks = new HashSet<string>(StringComparer.Ordinal);

        private static readonly (string Module, Func<CodeSkill, bool> Owns)[] PilotModules =
        {
            ("decal", skill => skill.Attribute.Category == SkillCategory.Decal),
        };

        private static readonly Dictionary<string, int> PilotEntryByteBudgets = new Dictionary<string, int>
        {
            { "decal", 1024 },
        };
    }
}
