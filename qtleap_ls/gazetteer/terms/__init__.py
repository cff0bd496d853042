"""Glossary terms."""
