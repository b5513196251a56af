"""The error study of question-answering readers, and the fitting and measuring of `standsfor ask`."""
