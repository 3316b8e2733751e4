apiVersion: v2
name: orders
description: A database and its cache, for the walk-throughs
version: 1.0.0
