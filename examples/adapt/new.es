Pulse en el archivo que quiera eliminar.
Debe guardar los controladores necesarios.
Elija una tabla del menú.
No copie el paquete en /var/cache.
Escriba la fecha de su gráfico.
Si la diapositiva seleccionada no está disponible, abra una pestaña nueva.
