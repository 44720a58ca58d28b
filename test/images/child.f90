! A program that an image starts is no image, even if it was linked for many.
! REQUIRES: mpich
! RUN: %rflang -fcoarray %s -o child && timeout 20 %mpiexec -n 2 ./child parent | grep -c '^1$' | grep -x 2
program child
  if (command_argument_count() > 0) then
    call execute_command_line('./child')
  else
    print '(i0)', num_images()
  end if
end program
