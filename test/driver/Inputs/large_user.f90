use large
class(shape), allocatable :: own
visits = 0
call run
if (total /= 7 + steps * (steps + 1)) error stop 'total'
if (visits /= steps) error stop 'visits'
if (any(zeroed(:3) /= [1, steps, 0])) error stop 'ticket'
own = shape('four')
if (own%width() /= 4) error stop 'width'
end
