"""From C# facts to the Catalog of tools, and to what is counted from it."""
