"""Checks that agent skill docs agree with the C# behind them, and that hosts will load them."""

__version__ = "0.2.0"
