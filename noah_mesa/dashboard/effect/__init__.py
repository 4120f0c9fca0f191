"""What did this change do? Many futures from its moment, in pairs with and without it."""
