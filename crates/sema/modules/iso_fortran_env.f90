! Names between at signs are replaced by the values of the target and the runtime.
module iso_fortran_env
  implicit none
  integer, parameter :: input_unit = @input_unit@, output_unit = @output_unit@, error_unit = @error_unit@
  integer, parameter :: iostat_end = @iostat_end@, iostat_eor = @iostat_eor@
  integer, parameter :: iostat_inquire_internal_unit = @iostat_inquire_internal_unit@
  integer, parameter :: character_storage_size = 8, file_storage_size = 8, numeric_storage_size = bit_size(0)

  integer, parameter :: int8 = 1, int16 = 2, int32 = 4, int64 = 8
  integer, parameter :: uint8 = 1, uint16 = 2, uint32 = 4, uint64 = 8
  integer, parameter :: logical8 = 1, logical16 = 2, logical32 = 4, logical64 = 8
  integer, parameter :: real16 = 2, real32 = 4, real64 = 8, real128 = 16
  integer, parameter :: integer_kinds(*) = [@integer_kinds@]
  integer, parameter :: logical_kinds(*) = [@logical_kinds@]
  integer, parameter :: character_kinds(*) = [@character_kinds@]
  integer, parameter :: real_kinds(*) = [@real_kinds@]

  integer, parameter :: atomic_int_kind = 4, atomic_logical_kind = 4
  integer, parameter :: initial_team = -1, parent_team = -2, current_team = -3
  integer, parameter :: stat_locked = 1, stat_locked_other_image = 2, stat_unlocked = 3
  integer, parameter :: stat_stopped_image = 6000, stat_failed_image = 6001, stat_unlocked_failed_image = 6002

  type :: event_type
    integer(8), private :: count = 0
  end type
  type :: lock_type
    integer(8), private :: count = 0
  end type
  type :: notify_type
    integer(8), private :: count = 0
  end type
  type :: team_type
    integer(8), private :: number = -1
  end type
end module
