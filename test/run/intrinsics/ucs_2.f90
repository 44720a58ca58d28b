! Characters of kind 2.
! RUN: %run_program
implicit none
integer, parameter :: k = selected_char_kind('UCS-2')
character(kind=k), parameter :: lambda = char(955, k)
character(:, kind=k), allocatable :: text
character(6, kind=k) :: padded
character(3, kind=4) :: wide
character(3) :: narrow

text = k_'  a' // lambda // k_'b'
padded = adjustl(text)
if (k /= 2 .or. storage_size(padded) /= 96 .or. len_trim(padded) /= 3 .or. ichar(padded(2:2)) /= 955) error stop 1
if (index(text, lambda // k_'b') /= 4 .or. scan(text, lambda) /= 4 .or. verify(text, k_' a') /= 4) error stop 2
if (padded <= k_'az' .or. repeat(lambda, 2) /= lambda // lambda .or. max(padded, text) /= padded) error stop 3
wide = padded
narrow = padded
if (ichar(wide(2:2)) /= 955 .or. narrow /= 'a?b') error stop 4
wide(1:1) = char(128512, 4)
padded = wide
if (padded /= k_'?' // lambda // k_'b') error stop 5

open (10, status='scratch', encoding='utf-8')
write (10, '(a)') text
rewind (10)
read (10, '(a)') padded
if (padded /= text) error stop 6
write (padded, '(i3, a)') 42, lambda
if (padded /= k_' 42' // lambda) error stop 7
deallocate (text)
end
