using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Hosting;

var builder = Host.CreateEmptyApplicationBuilder(null);
builder.Services.AddSingleton<Garden>();
builder.Services.AddMcpServer().WithStdioServerTransport().WithToolsFromAssembly();
await builder.Build().RunAsync();

public class Garden
{
    public Dictionary<string, int> Litres { get; } = new() { ["herbs"] = 0, ["tomatoes"] = 0 };
}
