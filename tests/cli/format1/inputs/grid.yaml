tag: [a]
