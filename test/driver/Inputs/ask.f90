interface
  integer function answer() bind(c)
  end function
end interface
print '(i0)', answer()
end
