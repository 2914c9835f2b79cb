using System.Collections.Generic;

namespace Lantern.Tests.OptionalPackages
{
    public abstract class OptionalPackageTestBase
    {
        protected abstract string ProbeSkill { get; }

        protected static IDictionary<string, object> Run(string skill, object arguments) => SkillsServer.Run(skill, arguments);
    }
}
