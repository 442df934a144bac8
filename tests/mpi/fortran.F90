! Sends, probes and transposes through one of Fortran's three bindings, chosen by the build.
program fortran
#if defined(BINDING_f08)
  use mpi_f08
#elif defined(BINDING_module)
  use mpi
#endif
  implicit none
#if defined(BINDING_header)
  include 'mpif.h'
#endif
#if defined(BINDING_f08)
  type(MPI_Request) :: requests(2)
  type(MPI_Status) :: status
#else
  integer :: requests(2), status(MPI_STATUS_SIZE)
#endif
  integer, parameter :: n = 8192
  double precision, asynchronous :: sent(n), received(n), blocks(n, 2)
  integer :: rank, peer, count, error, i

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  peer = 1 - rank
  sent = [(i + rank, i = 1, n)]

  call MPI_Irecv(received, n, MPI_DOUBLE_PRECISION, peer, 0, MPI_COMM_WORLD, requests(1), error)
  call MPI_Isend(sent, n, MPI_DOUBLE_PRECISION, peer, 0, MPI_COMM_WORLD, requests(2), error)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
  if (any(received /= sent - rank + peer)) error stop 'Irecv'

  received = 0
  call MPI_Issend(sent, n, MPI_DOUBLE_PRECISION, peer, 1, MPI_COMM_WORLD, requests(1), error)
  call MPI_Probe(peer, 1, MPI_COMM_WORLD, status, error)
  call MPI_Get_count(status, MPI_DOUBLE_PRECISION, count, error)
  if (count /= n) error stop 'Probe'
  call MPI_Recv(received, n, MPI_DOUBLE_PRECISION, peer, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  call MPI_Wait(requests(1), MPI_STATUS_IGNORE, error)
  if (any(received /= sent - rank + peer)) error stop 'Recv'

  blocks = spread(sent, 2, 2)
  call MPI_Alltoall(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, blocks, n, MPI_DOUBLE_PRECISION, &
                    MPI_COMM_WORLD, error)
  if (any(blocks(:, peer + 1) /= received) .or. any(blocks(:, rank + 1) /= sent)) &
    error stop 'Alltoall'
  call MPI_Finalize(error)
end program fortran
