real function ratio(a, b, c)
  real, value :: a, b, c
  ratio = (a*b + c)/b
end function
