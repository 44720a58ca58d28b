! RUN: %run_program
implicit none
integer :: i, total = 5, bits = 0, least = 100, counts(2) = 0
real :: scale = 2
logical :: has_seven = .false., is_odd = .false.
do concurrent (i = 1:10) reduce(+: total, counts) reduce(ior: bits) reduce(min: least) reduce(*: scale) &
    reduce(.or.: has_seven) reduce(.neqv.: is_odd)
  total = total + i
  counts = counts + [1, 2]
  bits = ior(bits, i)
  least = min(least, 20 - i)
  scale = scale * 2
  has_seven = has_seven .or. i == 7
  is_odd = is_odd .neqv. i > 3
end do
if (total /= 60 .or. any(counts /= [10, 20]) .or. bits /= 15 .or. least /= 10 .or. scale /= 2048) error stop 1
if (.not. (has_seven .and. is_odd)) error stop 2
end
