namespace Lantern
{
    public static class SkillsLogger
    {
        public const string Version = "1.2.0";

        public static void Log(string message) => UnityEngine.Debug.Log("[Lantern] " + message);
    }
}
