"""Who may open a room or a banquet, or have a roster read."""

import hashlib
import hmac

from api.http.parameters import Text
from api.http.request import ApiRequest
from domain.messages import say
from domain.refusals import Refusal
from infra.rate_limits import network_key
from infra.settings.config import Config


class OpeningKey(Text):
    """One of the operator's keys. It is needed only if they have set any."""

    name, place = "X-Opening-Key", "header"


class OpeningKeys:
    def __init__(self, config: Config) -> None:
        self._keys = [key.encode() for key in config.opening_keys]
        self._salt = config.address_salt

    def admit(self, request: ApiRequest) -> None:
        """Refuse a caller without a key, and note for the log who this is.

        The log gets the key's place in the setting and a digest of the caller's network. They are
        enough to tell one opener's rooms from another's, and reveal neither key nor address.
        """
        network = network_key(request.address).encode()
        noted: dict[str, object] = {
            "opener": hashlib.blake2b(network, key=self._salt, digest_size=4).hexdigest()
        }
        request.scope["state"]["to_log"] = noted
        if not self._keys:
            return
        given = (request.read(OpeningKey) or "").strip().encode()
        matches = [hmac.compare_digest(given, key) for key in self._keys]
        if not any(matches):
            detail = say("That is not a key of this service. Check it with whoever runs it.")
            if not given:
                detail = say("Opening a game here needs a key. Ask whoever runs this service.")
            raise Refusal("opening_key_required", detail)
        noted["opening_key"] = matches.index(True) + 1
