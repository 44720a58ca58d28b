implicit none
missing = 1
end
