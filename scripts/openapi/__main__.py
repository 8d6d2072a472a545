from infra.shipped_files import shipped
from scripts.openapi.document import render

for name, content in render().items():
    (shipped("openapi") / name).write_bytes(content)
