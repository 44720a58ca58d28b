call observe(n)
