"""The rules of Fifth Corps."""
