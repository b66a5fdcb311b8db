"""The HTTP API: its routes, the bodies that it takes, its errors and its OpenAPI document."""
