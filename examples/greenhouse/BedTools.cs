using System.ComponentModel;
using ModelContextProtocol.Server;

public enum Vent { Roof, Side }

[McpServerToolType]
public static class BedTools
{
    [McpServerTool, Description("Lists the beds.")]
    public static string[] ListBeds(Garden garden) => garden.Litres.Keys.ToArray();

    [McpServerTool, Description("Waters one bed.")]
    public static int WaterBed(
        Garden garden,
        [Description("The bed's name")] string bed,
        [Description("How much to pour")] int litres = 2) => garden.Litres[bed] += litres;

    [McpServerTool, Description("Opens a vent.")]
    public static string OpenVent([Description("Which one")] Vent vent = Vent.Roof) => $"{vent} is open";
}
