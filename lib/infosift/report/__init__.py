"""From a user's table to a ranking, an honest error estimate and a page that shows them."""
