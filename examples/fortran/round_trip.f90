! Compresses a field within a bound, restores it, and measures the error.
!
!     gfortran round_trip.f90 $(pkg-config --cflags --libs shorthaul-fortran)
program round_trip
    use, intrinsic :: iso_fortran_env, only: int8
    use shorthaul, only: haul_compress, haul_decompress
    implicit none
    real, allocatable :: field(:, :), restored(:, :)
    integer(int8), allocatable :: stream(:)
    integer :: i, j

    allocate (field(360, 180), restored(360, 180))
    do concurrent (i = 1:360, j = 1:180)
        field(i, j) = cos(0.03 * i) * sin(0.05 * j)
    end do

    call haul_compress(field, stream, abs=1e-3)
    call haul_decompress(stream, restored)

    print '("ratio ", f0.1, ", largest error ", es9.3)', &
        4.0 * size(field) / size(stream), maxval(abs(restored - field))
end program
