/* write_hdf5 VALUES BOUND FILL OUTPUT [register]: rewrites every chunk ten times. */
#include "dataset.h"

#define PASSES 10

int main(int argc, char **argv)
{
    REQUIRE(argc >= 5);
    const struct field *field = field_read(argv + 1);
    if (argc > 5)
        REQUIRE(H5Zregister(haul_hdf5_filter_class()) >= 0);

    hid_t file = H5Fcreate(argv[4], H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    REQUIRE(H5Dclose(dataset_create(file, field)) >= 0);
    /* Closing the dataset empties its cache, so each pass decodes what the last one stored. */
    for (int pass = 0; pass < PASSES; pass++) {
        hid_t dataset = H5Dopen2(file, "field", H5P_DEFAULT);
        dataset_write_rows(dataset, field, pass, PASSES, H5P_DEFAULT);
        REQUIRE(H5Dclose(dataset) >= 0);
    }
    REQUIRE(H5Fclose(file) >= 0);
    return 0;
}
