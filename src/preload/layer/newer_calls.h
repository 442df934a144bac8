/* Calls of MPI 4.1 that the build's header lacks. A layer built on an older MPI may meet a newer
 * one of the same ABI, so it wraps them all the same. */
#ifndef HAUL_PRELOAD_NEWER_CALLS_H
#define HAUL_PRELOAD_NEWER_CALLS_H

#include <mpi.h>

// NOLINTBEGIN(readability-named-parameter): the standard names them
#if MPI_VERSION < 4 && OMPI_MAJOR_VERSION < 5
typedef struct session *MPI_Session;
int PMPI_Session_init(MPI_Info, MPI_Errhandler, MPI_Session *);
int PMPI_Isendrecv(const void *, int, MPI_Datatype, int, int, void *, int, MPI_Datatype, int, int,
                   MPI_Comm, MPI_Request *);
int PMPI_Isendrecv_replace(void *, int, MPI_Datatype, int, int, int, int, MPI_Comm, MPI_Request *);
#endif
#if MPI_VERSION < 4
typedef int large_send(const void *, MPI_Count, MPI_Datatype, int, int, MPI_Comm);
typedef int large_isend(const void *, MPI_Count, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
typedef int large_irecv(void *, MPI_Count, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
large_send PMPI_Send_c, PMPI_Bsend_c, PMPI_Rsend_c, PMPI_Ssend_c;
large_isend PMPI_Isend_c, PMPI_Ibsend_c, PMPI_Irsend_c, PMPI_Issend_c;
large_isend PMPI_Send_init_c, PMPI_Bsend_init_c, PMPI_Rsend_init_c, PMPI_Ssend_init_c;
large_irecv PMPI_Irecv_c, PMPI_Recv_init_c;
int PMPI_Recv_c(void *, MPI_Count, MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int PMPI_Mrecv_c(void *, MPI_Count, MPI_Datatype, MPI_Message *, MPI_Status *);
int PMPI_Imrecv_c(void *, MPI_Count, MPI_Datatype, MPI_Message *, MPI_Request *);
int PMPI_Sendrecv_c(const void *, MPI_Count, MPI_Datatype, int, int, void *, MPI_Count,
                    MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int PMPI_Isendrecv_c(const void *, MPI_Count, MPI_Datatype, int, int, void *, MPI_Count,
                     MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int PMPI_Sendrecv_replace_c(void *, MPI_Count, MPI_Datatype, int, int, int, int, MPI_Comm,
                            MPI_Status *);
int PMPI_Isendrecv_replace_c(void *, MPI_Count, MPI_Datatype, int, int, int, int, MPI_Comm,
                             MPI_Request *);
int PMPI_Alltoall_c(const void *, MPI_Count, MPI_Datatype, void *, MPI_Count, MPI_Datatype,
                    MPI_Comm);
int PMPI_Alltoallv_c(const void *, const MPI_Count[], const MPI_Aint[], MPI_Datatype, void *,
                     const MPI_Count[], const MPI_Aint[], MPI_Datatype, MPI_Comm);
int PMPI_Allreduce_c(const void *, void *, MPI_Count, MPI_Datatype, MPI_Op, MPI_Comm);
#endif
#if MPI_VERSION * 10 + MPI_SUBVERSION < 41
int PMPI_Request_get_status_all(int, const MPI_Request[], int *, MPI_Status[]);
int PMPI_Request_get_status_any(int, const MPI_Request[], int *, int *, MPI_Status *);
int PMPI_Request_get_status_some(int, const MPI_Request[], int *, int[], MPI_Status[]);
#endif
// NOLINTEND(readability-named-parameter)

#endif
