"""Semantic Kernel."""

from skillcheck.catalog.declarations import Declaration
from skillcheck.catalog.frameworks.base import Framework


class SemanticKernel(Framework):
    id = "semantic-kernel"
    title = "Semantic Kernel"
    attribute = "KernelFunction"
    namespace = "Microsoft.SemanticKernel"
    name_in_any_case = True
    arguments_in_any_case = True
    names_belong_to_classes = True
    injected = (
        "Kernel",
        "KernelFunction",
        "KernelArguments",
        "ILogger",
        "ILoggerFactory",
        "IAIServiceSelector",
        "CultureInfo",
        "IFormatProvider",
        "CancellationToken",
        "FromKernelServices",
    )

    def name_from_member(self, declaration: Declaration) -> str:
        name = super().name_from_member(declaration)
        return name.removesuffix("Async") or name
