"""Computer players of Fifth Corps. They are given views only."""
