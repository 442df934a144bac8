# Each folder adds the test programs of one module.
