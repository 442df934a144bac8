! Cases for the Fortran module; the argument names one. test_fortran.py runs them.
program cases
    use, intrinsic :: iso_fortran_env, only: int8, int64, real32, real64
    use shorthaul
    implicit none
    real(real32) :: singles(40, 30, 5), singles_back(40, 30, 5)
    real(real64) :: doubles(40, 30, 5), doubles_back(40, 30, 5)
    integer(int8), allocatable :: stream(:)
    integer(int64), allocatable :: extents(:)
    character(200) :: name, message
    integer :: i, stat

    doubles = reshape([(100 * sin(0.01_real64 * i), i = 1, size(doubles))], shape(doubles))
    singles = real(doubles, real32)
    call get_command_argument(1, name)
    select case (name)
    case ("exact"); call exact()
    case ("bounds"); call bounds()
    case ("modes"); call modes()
    case ("fill"); call fill()
    case ("ranks"); call ranks()
    case ("sections"); call sections()
    case ("failures"); call failures()
    case ("without_stat"); call haul_compress(singles, stream, abs=-1.0)
    case ("hdf5"); call hdf5()
    case ("files"); call files()
    case default; error stop "no such case"
    end select
    print "(a)", "passed"

contains

    subroutine check(condition, what)
        logical, intent(in) :: condition
        character(*), intent(in) :: what
        if (.not. condition) error stop what
    end subroutine

    subroutine check_failure(expected, words)
        integer, intent(in) :: expected
        character(*), intent(in) :: words
        call check(stat == expected .and. index(message, words) > 0, words // " / " // message)
    end subroutine

    subroutine exact()
        message = "untouched"
        call haul_compress(singles, stream, stat=stat, errmsg=message)
        call check(stat == haul_ok .and. message == "untouched", "success")
        call haul_decompress(stream, singles_back)
        call check(all(singles_back == singles), "real32")
        call haul_compress(doubles, stream, threads=2)
        call haul_decompress(stream, doubles_back, threads=2)
        call check(all(doubles_back == doubles), "real64")
    end subroutine

    subroutine check_error(bound)
        real(real64), intent(in) :: bound
        real(real64) :: largest
        call haul_decompress(stream, doubles_back)
        largest = maxval(abs(doubles_back - doubles))
        call check(largest <= bound .and. largest > bound / 2, "the error is near its bound")
    end subroutine

    subroutine bounds()
        call haul_compress(doubles, stream, abs=0.25)
        call check_error(0.25_real64)
        call haul_compress(doubles, stream, abs=1e-6_real64)
        call check_error(1e-6_real64)
        call haul_compress(doubles, stream, abs=2)
        call check_error(2.0_real64)
        call haul_compress(doubles, stream, rel=1e-3_real64)
        call check_error(1e-3_real64 * (maxval(doubles) - minval(doubles)))
    end subroutine

    subroutine modes()
        call haul_compress(doubles, stream, pointwise=1d-3, preset="small")
        call haul_decompress(stream, doubles_back)
        call check(all(abs(doubles_back - doubles) <= 1d-3 * abs(doubles)), "pointwise")
        call haul_compress(doubles, stream, psnr=60)
        call haul_decompress(stream, doubles_back)
        call check(norm2(doubles_back - doubles) <= 0.2 * sqrt(real(size(doubles))), "psnr")
        call haul_compress(singles, stream, ratio=10)
        call check(10 * size(stream) <= 4 * size(singles), "ratio")
    end subroutine

    subroutine fill()
        singles(::7, :, :) = -999.9
        call haul_compress(singles, stream, rel=1e-3, fill=-999.9)
        call haul_decompress(stream, singles_back)
        call check(all(singles_back(::7, :, :) == -999.9), "fills are exact")
        call check(maxval(abs(singles_back - singles)) <= 0.2001, "fills are outside the range")
    end subroutine

    subroutine ranks()
        real(real64) :: scalar, empty(3, 0)
        real(real32), dimension(2, 1, 3, 1, 2, 1, 1, 1, 2, 1, 1, 1, 1, 1, 2) :: most, most_back
        integer :: kind

        call haul_compress(1.5_real64, stream)
        call haul_decompress(stream, scalar)
        call check(scalar == 1.5, "a scalar")
        call haul_compress(empty, stream, abs=1)
        call haul_decompress(stream, empty)
        call haul_inspect(stream, extents, kind)
        call check(all(extents == [3, 0]) .and. kind == real64, "an empty array")
        most = reshape(singles, shape(most))
        call haul_compress(most, stream)
        call haul_decompress(stream, most_back)
        call haul_inspect(stream, extents, kind)
        call check(all(most_back == most), "rank 15")
        call check(all(extents == shape(most)) .and. kind == real32, "the shape of rank 15")
    end subroutine

    subroutine sections()
        singles_back = 0
        call haul_compress(singles(2:39:2, 30:1:-1, 3), stream)
        call haul_decompress(stream, singles_back(2:39:2, 30:1:-1, 3))
        call check(all(singles_back(2:39:2, :, 3) == singles(2:39:2, :, 3)), "the section")
        singles_back(2:39:2, :, 3) = 0
        call check(all(singles_back == 0), "the rest")
    end subroutine

    subroutine compress_assumed_size(values)
        real(real32), intent(in) :: values(40, *)
        call haul_compress(values, stream, stat=stat, errmsg=message)
    end subroutine

    subroutine failures()
        call haul_compress(singles, stream, abs=1, rel=1, stat=stat, errmsg=message)
        call check_failure(haul_bad_argument, "at most one")
        call haul_compress(singles, stream, preset="best", stat=stat, errmsg=message)
        call check_failure(haul_bad_argument, "not 'best'")
        call haul_compress(singles, stream, tile=[8, 0], stat=stat, errmsg=message)
        call check_failure(haul_bad_argument, "positive extents")
        call check(.not. allocated(stream), "no stream after a failure")
        call haul_compress(singles, stream, threads=-1, stat=stat, errmsg=message)
        call check_failure(haul_bad_argument, "negative")
        call compress_assumed_size(singles)
        call check_failure(haul_bad_argument, "assumed-size")

        call haul_compress(singles, stream)
        call haul_decompress(stream, doubles_back, stat=stat, errmsg=message)
        call check_failure(haul_bad_input, "holds real32, but the array is real64")
        call haul_decompress(stream, singles_back(:, :, 1), stat=stat, errmsg=message)
        call check_failure(haul_bad_input, "rank 3, but the array has rank 2")
        call haul_decompress(stream, singles_back(:, :, :4), stat=stat, errmsg=message)
        call check_failure(haul_bad_input, "dimension 3 is 5 in the stream, but 4")
        call haul_inspect(stream(:20), extents, stat=stat)
        call check(stat == haul_damaged, "a truncated stream")
        stream(size(stream) / 2) = not(stream(size(stream) / 2))
        call haul_decompress(stream, singles_back, stat=stat)
        call check(stat == haul_damaged, "an altered stream")
    end subroutine

    subroutine hdf5()
        integer, allocatable :: parameters(:)
        call haul_hdf5_parameters(parameters, abs=0.25, fill=-999)
        print "(*(i0, :, ' '))", haul_hdf5_filter, parameters
    end subroutine

    ! Reads a matrix from in.haul, and writes it to out.haul.
    subroutine files()
        real(real64), allocatable :: matrix(:, :)
        integer :: unit, length

        open (newunit=unit, file="in.haul", access="stream", status="old")
        inquire (unit, size=length)
        allocate (stream(length))
        read (unit) stream
        close (unit)
        call haul_inspect(stream, extents)
        allocate (matrix(extents(1), extents(2)))
        call haul_decompress(stream, matrix)

        call haul_compress(matrix, stream, preset="small", rewritable=.true., tile=[100, 50])
        open (newunit=unit, file="out.haul", access="stream", status="new")
        write (unit) stream
        close (unit)
    end subroutine

end program
