! Inquiries that declarations settle.
! RUN: %rflang -fsyntax-only %s
subroutine inquiries(assumed, grid, text, n)
  type base
  end type
  type other
  end type
  class(base), allocatable :: one
  class(other), allocatable :: two
  real :: assumed(:), grid(4, 4)
  character(3) :: text(4)
  integer, pointer :: link
  integer(merge(4, -1, is_contiguous(grid(:, 2:3)))) :: whole_columns
  integer(merge(4, -1, is_contiguous(grid(2:3, n)))) :: part_of_a_column
  integer(merge(-1, 4, is_contiguous(grid(2:3, 1:2)))) :: parts_of_columns
  integer(merge(-1, 4, is_contiguous(grid(1, :)))) :: row
  integer(merge(-1, 4, is_contiguous(text(:)(1:2)))) :: substrings
  integer(merge(-1, 4, associated(null(link)))) :: null_pointer
  integer(merge(-1, 4, same_type_as(one, two) .or. extends_type_of(one, two))) :: unrelated
  associate (column => grid(:, n))
    block
      integer(merge(4, -1, is_contiguous(column) .and. ubound(column, 1) == 4)) :: associated_name
    end block
  end associate
end
