public static class AtlasTools
{
    const string Family = "Atlas.";

    [AgentTool("Packs the sprites of a folder.", Family + "Pack")]
    public static string Pack([ToolParameter("The folder.")] string folder) => Atlases.Pack(folder);

    [AgentTool("Gives an atlas's size in pixels.", Family + "Measure")]
    public static string Measure([ToolParameter("The atlas.")] string path) => Atlases.Measure(path);
}
