using NUnit.Framework;

namespace Lantern.Tests.OptionalPackages
{
    [TestFixture]
    public class DecalSkillsLiveTests : OptionalPackageTestBase
    {
        protected override string ProbeSkill => "decal_list";

        [TestCase(1)]
        [TestCase(8)]
        public void Paints(int size) => Assert.That(Run("decal_paint", new { size })["size"], Is.EqualTo(size));

        [Test]
        public void ListsWhatItPainted() => Assert.That(Run(ProbeSkill, new { })["names"], Is.Not.Null);
    }
}
