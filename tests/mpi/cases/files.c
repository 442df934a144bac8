/* MPI-IO. ROMIO gathers a collective access with point-to-point calls, which may reach the layer
 * from inside the MPI library. */
#include "harness.h"

enum {
    STRIPES = 8
};

/* The ranks' stripes alternate in the file that DATA_FILE names. */
static MPI_File open_interleaved(int stripe_size)
{
    MPI_Info hints;
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "romio_cb_write", "enable");
    MPI_Info_set(hints, "romio_cb_read", "enable");
    MPI_Datatype stripes;
    MPI_Type_vector(STRIPES, stripe_size, stripe_size * ranks, MPI_BYTE, &stripes);
    MPI_Type_commit(&stripes);

    MPI_File file;
    CHECK(MPI_File_open(WORLD, getenv("DATA_FILE"), MPI_MODE_CREATE | MPI_MODE_RDWR, hints,
                        &file) == MPI_SUCCESS);
    MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL);
    MPI_File_set_view(file, (MPI_Offset)rank * stripe_size, MPI_BYTE, stripes, "native", hints);
    MPI_Type_free(&stripes);
    MPI_Info_free(&hints);
    return file;
}

static void once_interleaved_file(int size)
{
    MPI_File file = open_interleaved(size / STRIPES);
    MPI_Status status;
    MPI_File_write_at_all(file, 0, payload(size, rank), size, MPI_BYTE, &status);
    MPI_File_close(&file);

    file = open_interleaved(size / STRIPES);
    void *buffer = blank((size_t)size);
    MPI_File_read_at_all(file, 0, buffer, size, MPI_BYTE, &status);
    CHECK(received(buffer, &status, size, rank));
    MPI_File_close(&file);
}

const struct test_case file_cases[] = {
    {"once_interleaved_file", once_interleaved_file},
    {NULL, NULL},
};
