"""What `import fracas` offers, put together from the layers below."""
