"""What the Ki battle board stores."""
