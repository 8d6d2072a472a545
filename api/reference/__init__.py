"""The API's reference: its OpenAPI document, a page that shows it, and its problems."""
