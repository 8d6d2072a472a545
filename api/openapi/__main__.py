from api.openapi.document import render
from infra.shipped_files import shipped

(shipped("openapi") / "v1.json").write_bytes(render())
