"""The real components. To add one, write a Component in a folder here, and list it."""

from ..component import Component
from .api_server import ApiServer
from .controllers import Controllers
from .gangs import Gangs
from .scheduler import Probes

_ALL: list[Component] = [Probes(), Gangs(), Controllers(), ApiServer()]
COMPONENTS = {component.name: component for component in _ALL}
