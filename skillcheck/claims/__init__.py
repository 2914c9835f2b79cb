"""From a Document and the Catalog to what the document says of each tool."""
