/* write_parallel VALUES BOUND FILL OUTPUT [register]: every rank writes rows of every chunk, in
 * several collective passes. */
#include "dataset.h"

#include <mpi.h>

#define PASSES 4

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    REQUIRE(argc >= 5);
    const struct field *field = field_read(argv + 1);
    if (argc > 5)
        REQUIRE(H5Zregister(haul_hdf5_filter_class()) >= 0);

    hid_t access = H5Pcreate(H5P_FILE_ACCESS), transfer = H5Pcreate(H5P_DATASET_XFER);
    REQUIRE(H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL) >= 0);
    REQUIRE(H5Pset_dxpl_mpio(transfer, H5FD_MPIO_COLLECTIVE) >= 0);
    hid_t file = H5Fcreate(argv[4], H5F_ACC_EXCL, H5P_DEFAULT, access);
    hid_t dataset = dataset_create(file, field);
    for (hsize_t pass = 0; pass < PASSES; pass++)
        dataset_write_rows(dataset, field, pass * ranks + rank, PASSES * ranks, transfer);

    REQUIRE(H5Dclose(dataset) >= 0 && H5Fclose(file) >= 0);
    REQUIRE(H5Pclose(access) >= 0 && H5Pclose(transfer) >= 0);
    return MPI_Finalize();
}
