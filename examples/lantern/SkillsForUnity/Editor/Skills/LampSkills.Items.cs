namespace Lantern
{
    public static partial class LampSkills
    {
        private const string Prefix = "lamp_";
        private const float DefaultRange = 10f;

        private class LampItem
        {
            public string name { get; set; }
            public string color { get; set; }
        }
    }
}
