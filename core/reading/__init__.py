"""Reading what people type. Rolls and sheets have packages of their own, `notation` and `sheet_text`."""
