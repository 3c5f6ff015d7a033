"""R's values: types, NA, attributes, coercion, indexing and arithmetic."""
