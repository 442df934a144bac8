"""Two ranks of mpi4py, which opens MPI with dlopen, and uses any call of MPI 4.1 it finds."""

import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
peer = 1 - world.rank
values = np.arange(8192.0)

assert world.sendrecv(bytes(50000), peer) == bytes(50000)

blocks = np.concatenate([values + world.rank] * 2)
world.Alltoallv(MPI.IN_PLACE, [blocks, [8192, 8192]])
assert (blocks == np.concatenate([values, values + 1])).all()

LOOKS = [
    lambda requests: MPI.Request.Get_status_all(requests),
    lambda requests: MPI.Request.Get_status_any(requests[:1]) == (0, True),
    lambda requests: sorted(MPI.Request.Get_status_some(requests)) == [0, 1],
]
for is_complete in LOOKS:
    large, small = np.zeros(8192), np.zeros(1)
    requests = [world.Irecv(large, peer), world.Irecv(small, peer)]
    assert not is_complete(requests)
    world.Barrier()
    world.Send(values, peer)
    world.Send(values[1:2], peer)
    while not is_complete(requests):
        pass
    assert (large == values).all()
    MPI.Request.Waitall(requests)
    assert small == 1
