! RUN: %run_program
! The character procedures, in both kinds.
program characters
  implicit none
  character(8) :: text, words(3)
  character(6, 4) :: wide
  character(:), allocatable :: tokens(:), separators(:)
  integer, allocatable :: first(:), last(:)
  integer, volatile :: n
  integer :: position

  text = ' banana'; n = 2
  if (len_trim(text) /= 7 .or. len(trim(text)) /= 7 .or. trim(text)//'!' /= ' banana!') error stop 1
  if (adjustl(text) /= 'banana' .or. adjustr(text) /= '  banana') error stop 2
  if (index(text, 'an') /= 3 .or. index(text, 'an', .true.) /= 5 .or. index(text, 'x') /= 0) error stop 3
  if (scan(text, 'nb') /= 2 .or. scan(text, 'nb', back=.true.) /= 6 .or. verify(text, ' ab') /= 4) error stop 4
  if (scan('abc', text(2:2)) /= 2 .or. index('abc', text(4:4)) /= 0 .or. verify(text(3:3), 'ab') /= 0) error stop 5
  if (find(text) /= 3 .or. find(text, .true.) /= 7) error stop 6
  if (repeat(text(2:3), n) /= 'baba' .or. len(repeat(text, n - 2)) /= 0 .or. repeat('-', n) /= '--') error stop 7
  if (ichar(text(2:2)) /= 98 .or. achar(n + 63) /= 'A' .or. ichar(char(n*100)) /= 200) error stop 8
  if (max(text, 'a') /= 'a' .or. len(max(text, 'a')) /= 8 .or. min('b', text(2:4), 'c') /= 'b') error stop 9
  text = adjustl(text)
  if (text /= 'banana') error stop 10

  words = [character(8) :: ' pear', 'fig', '  plum']
  if (any(len_trim(words) /= [5, 3, 6]) .or. any(adjustl(words) /= ['pear', 'fig ', 'plum'])) error stop 11
  if (maxval(words) /= 'fig' .or. minloc(words, 1) /= 3 .or. findloc(words, 'fig', 1) /= 2) error stop 12
  if (any(merge(words, 'other   ', words > 'a') /= ['other', 'fig  ', 'other'])) error stop 13
  if (maxval(words(1:n - 2)) /= repeat(char(0), 8)) error stop 14

  wide = 4_' a'//char(1000*n, 4)
  if (len_trim(wide) /= 3 .or. ichar(wide(3:3)) /= 2000 .or. index(adjustl(wide), char(2000, 4)) /= 2) error stop 15
  text = 'ascii'
  if (selected_char_kind(text) /= 1 .or. selected_char_kind(text(2:)) /= -1) error stop 16

  text = 'a,bc;;de'
  position = 0
  call split(text, ',;', position)
  if (position /= 2) error stop 17
  position = 6
  call split(text, ',;', position)
  if (position /= 9) error stop 18
  call split(text, ',;', position, back=.true.)
  if (position /= 6) error stop 19
  call tokenize(text, ',;', tokens, separators)
  if (len(tokens) /= 2 .or. any(tokens /= ['a ', 'bc', '  ', 'de']) .or. any(separators /= [',', ';', ';'])) error stop 20
  call tokenize(text, ',;', first, last)
  if (any(first /= [1, 3, 6, 7]) .or. any(last /= [1, 4, 5, 8])) error stop 21
  deallocate (tokens, separators, first, last)
contains
  integer function find(string, back)
    character(*), intent(in) :: string
    logical, intent(in), optional :: back
    find = index(string, 'a', back)
  end function
end program
