if (.not. all(checks)) then
  print '(a, *(1x, i0))', 'failed:', pack([(n, n = 1, size(checks))], .not. checks)
  error stop 1
end if
