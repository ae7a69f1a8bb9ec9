"""What the tests of the live import, of fixes and of throughput put in a cluster."""

from contextlib import AbstractContextManager

from ..control_plane import ControlPlane, control_plane
from ..programs import Programs

_GATES = ["DRAConsumableCapacity", "DRADeviceTaints", "DRAExtendedResource", "DRAPartitionableDevices"]


def installed_plane(audited: bool = False) -> AbstractContextManager[ControlPlane]:
    """Of the programs in $KUBE_BIN or on PATH, so that nothing has to be built. It keeps every field of DRA."""
    return control_plane(Programs(), dict.fromkeys(_GATES, True), audited=audited)
