! Compression of real arrays of any rank, exact or within a bound. Fortran 2018; link -lshorthaul.
!
!     integer(int8), allocatable :: stream(:)
!     call haul_compress(field, stream, abs=1e-3)
!     call haul_decompress(stream, field)
!
! `stat` and `errmsg` work as in ALLOCATE: without `stat`, a failure stops the program.
module shorthaul
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: int8, int32, int64, real32, real64
    implicit none
    private
    public :: haul_compress, haul_decompress, haul_inspect, haul_hdf5_parameters

    ! The values of `stat`; shorthaul/base.h explains them.
    integer, parameter, public :: haul_ok = 0, haul_bad_argument = 1, haul_bad_input = 2, &
        haul_damaged = 3, haul_unsupported = 4, haul_no_space = 5, haul_no_memory = 6, &
        haul_system_error = 7
    integer, parameter, public :: haul_hdf5_filter = 40840

    integer, parameter :: haul_max_rank = 64, haul_message_capacity = 1024, &
        haul_hdf5_max_parameters = 16, haul_fortran_name_capacity = 32
    integer, parameter :: haul_lossless = 0, haul_absolute = 1, haul_relative = 2, &
        haul_pointwise = 3, haul_psnr = 4, haul_ratio = 5

    type, bind(c) :: haul_error
        integer(c_int) :: status = haul_ok
        character(kind=c_char) :: message(haul_message_capacity) = c_null_char
    end type

    type, bind(c) :: haul_fortran_layout
        integer(c_int) :: value_size = 0, rank = 0
        integer(c_int64_t) :: shape(haul_max_rank) = 0
    end type

    type, bind(c) :: haul_fortran_options
        integer(c_int) :: mode = haul_lossless, mode_count = 0
        real(c_double) :: bound = 0, fill = 0
        logical(c_bool) :: has_fill = .false., rewritable = .false.
        character(kind=c_char) :: preset(haul_fortran_name_capacity) = c_null_char
        integer(c_int) :: tile_rank = 0, tile(3) = 0
    end type

    ! call haul_compress(values, stream [, abs | rel | pointwise | psnr | ratio] [, fill]
    !                    [, preset] [, rewritable] [, tile] [, threads] [, stat] [, errmsg])
    ! Exact without a bound. A bound and `fill` may be of either real kind, or integers. `preset` is
    ! "fast" or "small". `tile` has up to three extents, in the order of the array's dimensions.
    interface haul_compress
        module procedure compress_real32, compress_real64
    end interface

    ! call haul_decompress(stream, values [, threads] [, stat] [, errmsg])
    ! `values` has the kind and the shape that haul_inspect gives.
    interface haul_decompress
        module procedure decompress_real32, decompress_real64
    end interface

    interface
        integer(c_int) function haul_fortran_compress(layout, values, options, threads, stream, &
                                                      stream_size, error) bind(c)
            import
            type(haul_fortran_layout), intent(in) :: layout
            type(c_ptr), value :: values
            type(haul_fortran_options), intent(in) :: options
            integer(c_int), value :: threads
            type(c_ptr), intent(out) :: stream
            integer(c_size_t), intent(out) :: stream_size
            type(haul_error), intent(inout) :: error
        end function

        integer(c_int) function haul_fortran_inspect(stream, stream_size, layout, error) bind(c)
            import
            integer(c_int8_t), intent(in) :: stream(*)
            integer(c_size_t), value :: stream_size
            type(haul_fortran_layout), intent(out) :: layout
            type(haul_error), intent(inout) :: error
        end function

        integer(c_int) function haul_fortran_decompress(stream, stream_size, layout, values, &
                                                        threads, error) bind(c)
            import
            integer(c_int8_t), intent(in) :: stream(*)
            integer(c_size_t), value :: stream_size
            type(haul_fortran_layout), intent(in) :: layout
            type(c_ptr), value :: values
            integer(c_int), value :: threads
            type(haul_error), intent(inout) :: error
        end function

        integer(c_int) function haul_fortran_hdf5_parameters(options, parameters, count, error) &
            bind(c)
            import
            type(haul_fortran_options), intent(in) :: options
            integer(c_int), intent(out) :: parameters(*)
            integer(c_size_t), intent(out) :: count
            type(haul_error), intent(inout) :: error
        end function

        subroutine c_free(memory) bind(c, name="free")
            import
            type(c_ptr), value :: memory
        end subroutine
    end interface

contains

    subroutine compress_real32(values, stream, abs, rel, fill, threads, stat, errmsg, &
                               pointwise, psnr, ratio, preset, rewritable, tile)
        real(real32), intent(in), contiguous, target :: values(..)
        integer(int8), allocatable, intent(out) :: stream(:)
        class(*), intent(in), optional :: abs, rel, pointwise, psnr, ratio, fill
        character(*), intent(in), optional :: preset
        logical, intent(in), optional :: rewritable
        integer, intent(in), optional :: tile(:), threads
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call compress(layout_of(storage_size(values), shape(values, int64)), c_loc(values), &
                      stream, options_from(abs, rel, pointwise, psnr, ratio, fill, preset, &
                                           rewritable, tile), threads, stat, errmsg)
    end subroutine

    subroutine compress_real64(values, stream, abs, rel, fill, threads, stat, errmsg, &
                               pointwise, psnr, ratio, preset, rewritable, tile)
        real(real64), intent(in), contiguous, target :: values(..)
        integer(int8), allocatable, intent(out) :: stream(:)
        class(*), intent(in), optional :: abs, rel, pointwise, psnr, ratio, fill
        character(*), intent(in), optional :: preset
        logical, intent(in), optional :: rewritable
        integer, intent(in), optional :: tile(:), threads
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call compress(layout_of(storage_size(values), shape(values, int64)), c_loc(values), &
                      stream, options_from(abs, rel, pointwise, psnr, ratio, fill, preset, &
                                           rewritable, tile), threads, stat, errmsg)
    end subroutine

    subroutine decompress_real32(stream, values, threads, stat, errmsg)
        integer(int8), intent(in) :: stream(:)
        real(real32), intent(inout), contiguous, target :: values(..)
        integer, intent(in), optional :: threads
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call decompress(stream, layout_of(storage_size(values), shape(values, int64)), &
                        c_loc(values), threads, stat, errmsg)
    end subroutine

    subroutine decompress_real64(stream, values, threads, stat, errmsg)
        integer(int8), intent(in) :: stream(:)
        real(real64), intent(inout), contiguous, target :: values(..)
        integer, intent(in), optional :: threads
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call decompress(stream, layout_of(storage_size(values), shape(values, int64)), &
                        c_loc(values), threads, stat, errmsg)
    end subroutine

    ! Gives the shape of the array in `stream`, and its kind: real32 or real64.
    subroutine haul_inspect(stream, shape, kind, stat, errmsg)
        integer(int8), intent(in) :: stream(:)
        integer(int64), allocatable, intent(out) :: shape(:)
        integer, intent(out), optional :: kind, stat
        character(*), intent(inout), optional :: errmsg
        type(haul_fortran_layout) :: layout
        type(haul_error) :: error

        if (haul_fortran_inspect(stream, size(stream, kind=c_size_t), layout, error) == haul_ok) then
            shape = layout%shape(:layout%rank)
            if (present(kind)) kind = merge(real32, real64, layout%value_size == 4)
        end if
        call report(error, stat, errmsg)
    end subroutine

    ! Gives the parameters that go with haul_hdf5_filter, as in h5pset_filter_f.
    subroutine haul_hdf5_parameters(parameters, abs, fill, stat, errmsg, pointwise, preset)
        integer, allocatable, intent(out) :: parameters(:)
        class(*), intent(in), optional :: abs, pointwise, fill
        character(*), intent(in), optional :: preset
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int) :: words(haul_hdf5_max_parameters)
        integer(c_size_t) :: count
        type(haul_error) :: error
        type(haul_fortran_options) :: options

        options = options_from(abs, pointwise=pointwise, fill=fill, preset=preset)
        if (haul_fortran_hdf5_parameters(options, words, count, error) == haul_ok) &
            parameters = words(:count)
        call report(error, stat, errmsg)
    end subroutine

    subroutine compress(layout, values, stream, options, threads, stat, errmsg)
        type(haul_fortran_layout), intent(in) :: layout
        type(c_ptr), intent(in) :: values
        integer(int8), allocatable, intent(out) :: stream(:)
        type(haul_fortran_options), intent(in) :: options
        integer, intent(in), optional :: threads
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: buffer
        integer(int8), pointer :: bytes(:)
        integer(c_size_t) :: length
        integer :: allocation
        type(haul_error) :: error

        if (haul_fortran_compress(layout, values, options, thread_count(threads), buffer, length, &
                                  error) == haul_ok) then
            call c_f_pointer(buffer, bytes, [length])
            allocate (stream, source=bytes, stat=allocation)
            if (allocation /= 0) error = failure(haul_no_memory, "no memory for the stream")
        end if
        call c_free(buffer)
        call report(error, stat, errmsg)
    end subroutine

    subroutine decompress(stream, layout, values, threads, stat, errmsg)
        integer(int8), intent(in) :: stream(:)
        type(haul_fortran_layout), intent(in) :: layout
        type(c_ptr), intent(in) :: values
        integer, intent(in), optional :: threads
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(haul_error) :: error

        error%status = haul_fortran_decompress(stream, size(stream, kind=c_size_t), layout, &
                                               values, thread_count(threads), error)
        call report(error, stat, errmsg)
    end subroutine

    type(haul_fortran_layout) function layout_of(bits, extents) result(layout)
        integer, intent(in) :: bits
        integer(int64), intent(in) :: extents(:)

        layout%value_size = bits / 8
        layout%rank = size(extents)
        layout%shape(:size(extents)) = extents
    end function

    function options_from(abs, rel, pointwise, psnr, ratio, fill, preset, rewritable, tile) &
        result(options)
        class(*), intent(in), optional :: abs, rel, pointwise, psnr, ratio, fill
        character(*), intent(in), optional :: preset
        logical, intent(in), optional :: rewritable
        integer, intent(in), optional :: tile(:)
        type(haul_fortran_options) :: options
        character(haul_fortran_name_capacity - 1) :: name

        call take_bound(options, haul_absolute, abs)
        call take_bound(options, haul_relative, rel)
        call take_bound(options, haul_pointwise, pointwise)
        call take_bound(options, haul_psnr, psnr)
        call take_bound(options, haul_ratio, ratio)
        options%has_fill = present(fill)
        if (present(fill)) options%fill = number(fill)
        name = "fast"
        if (present(preset)) name = preset
        options%preset(:len_trim(name)) = transfer(name, options%preset, len_trim(name))
        if (present(rewritable)) options%rewritable = rewritable
        if (present(tile)) then
            options%tile_rank = size(tile)
            options%tile = reshape(tile, shape(options%tile), pad=[1])
        end if
    end function

    subroutine take_bound(options, mode, bound)
        type(haul_fortran_options), intent(inout) :: options
        integer, intent(in) :: mode
        class(*), intent(in), optional :: bound

        if (.not. present(bound)) return
        options%mode = mode
        options%mode_count = options%mode_count + 1
        options%bound = number(bound)
    end subroutine

    ! A literal such as 1e-3 is real32 whatever the array is, so numbers are taken in any kind.
    ! Another type is a mistake in the source, which no `stat` could mend.
    real(c_double) function number(given)
        class(*), intent(in) :: given

        select type (given)
        type is (real(real32))
            number = real(given, c_double)
        type is (real(real64))
            number = real(given, c_double)
        type is (integer(int32))
            number = real(given, c_double)
        type is (integer(int64))
            number = real(given, c_double)
        class default
            error stop "shorthaul: bounds and fills are real32, real64, int32 or int64"
        end select
    end function

    ! One by default, because a program's ranks or OpenMP threads usually have the other cores.
    integer(c_int) function thread_count(threads)
        integer, intent(in), optional :: threads

        thread_count = 1
        if (present(threads)) thread_count = threads
    end function

    type(haul_error) function failure(status, message) result(error)
        integer, intent(in) :: status
        character(*), intent(in) :: message

        error%status = status
        error%message(:len(message)) = transfer(message, error%message)
    end function

    subroutine report(error, stat, errmsg)
        type(haul_error), intent(in) :: error
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        character(:), allocatable :: message

        if (present(stat)) stat = error%status
        if (error%status == haul_ok) return
        message = transfer(error%message, repeat(" ", haul_message_capacity))
        message = message(:index(message, c_null_char) - 1)
        if (present(errmsg)) errmsg = message
        if (.not. present(stat)) error stop "shorthaul: " // message
    end subroutine

end module
