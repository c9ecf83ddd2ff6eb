import LeanSide.Sum.Order
