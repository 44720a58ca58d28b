! RUN: %rflang %s 2>&1 | FileCheck %s && ./a.out
program transfer_extent
  character(2), volatile :: pair = 'ab'
  character :: letters(3)
  ! CHECK: :[[@LINE+1]]:13: warning: TRANSFER gives 2 elements, but the variable has 3 [-Wtransfer-extent]
  letters = transfer(pair, letters)
  if (any(letters /= ['a', 'b', achar(0)])) error stop 1
end program
