"""The real components. To add one, write a Component in a folder here, and list it."""

from ..component import Component
from .api_server import ApiServer
from .autoscalers import Chain, ClusterAutoscaler, Karpenter
from .controllers import Controllers
from .gangs import Gangs
from .kai import Kai
from .kueue import Kueue
from .scheduler import Probes
from .volcano import Volcano

_ALL: list[Component] = [Probes(), Gangs(), Controllers(), ApiServer()]
_ALL += [Kueue(), Volcano(), Kai(), ClusterAutoscaler(), Karpenter(), Chain()]
COMPONENTS = {component.name: component for component in _ALL}
